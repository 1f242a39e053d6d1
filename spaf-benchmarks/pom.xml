<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-libs</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../spaf-libs/pom.xml</relativePath>
  </parent>

  <artifactId>spaf-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>
    What "spaf bench" runs. Each child has a classpath of its own, the folder bench-NAME, which holds its jar too.
  </description>

  <modules>
    <module>work</module>
    <module>driver</module>
    <module>flink</module>
    <module>samza</module>
    <module>beam</module>
    <module>clients</module>
    <module>spark</module>
    <module>storm</module>
  </modules>

  <properties>
    <lib.phase>prepare-package</lib.phase>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${spaf.lib}/${lib.name}</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
