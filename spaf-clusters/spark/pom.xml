<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-clusters</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spaf-clusters-spark</artifactId>
  <description>One uber-jar, submitted to standalone clusters of Spark 3.5 and 4.</description>

  <dependencies>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-clusters-applications</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-spark-streaming</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_2.12</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.module</groupId>
      <artifactId>jackson-module-scala_2.12</artifactId>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-clusters-suite</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- These two only order the build. -->
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-clusters-spark-home-3</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-clusters-spark-home-4</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <artifactSet>
            <excludes>
              <!-- Kafka's compression codecs, which Spark has too. -->
              <exclude>com.github.luben:zstd-jni</exclude>
              <exclude>org.xerial.snappy:snappy-java</exclude>
            </excludes>
          </artifactSet>
          <relocations>
            <relocation>
              <!-- Spark puts its own, older one first. -->
              <pattern>com.fasterxml.jackson</pattern>
              <shadedPattern>shaded.jackson</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
