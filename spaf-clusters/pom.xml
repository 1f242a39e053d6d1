<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spaf-clusters</artifactId>
  <packaging>pom</packaging>
  <description>
    Tests on real clusters. An engine's module depends on the applications and on its provider, with the engine
    provided. It names the shade plugin to get the uber-jar, and extends ClusterSuite in its tests.
  </description>

  <modules>
    <module>applications</module>
    <module>storm</module>
    <module>storm/lib</module>
    <module>storm/lib-worker</module>
    <module>flink</module>
    <module>flink/home</module>
    <module>suite</module>
    <module>spark</module>
    <module>spark/home-3</module>
    <module>spark/home-4</module>
    <module>samza</module>
  </modules>

  <properties>
    <uber.jar>${project.build.directory}/uber.jar</uber.jar>
    <!-- A module whose daemons listen on every interface sets test.java to ${loopback.java}. -->
    <test.java>${java.home}/bin/java</test.java>
    <loopback.java>${maven.multiModuleProjectDirectory}/spaf-clusters/loopback/bin/java</loopback.java>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <id>uber-jar</id>
              <goals>
                <goal>shade</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <outputFile>${uber.jar}</outputFile>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                  <exclude>META-INF/*.SF</exclude>
                  <exclude>META-INF/*.DSA</exclude>
                  <exclude>META-INF/*.EC</exclude>
                  <exclude>META-INF/*.RSA</exclude>
                  <exclude>**/module-info.class</exclude>
                </excludes>
              </filter>
            </filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                <resource>reference.conf</resource>
              </transformer>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                <mainClass>io.spaf.examples.face.FaceRecognition</mainClass>
              </transformer>
            </transformers>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The tests submit the uber-jar, so they come after it. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
        <configuration>
          <jvm>${test.java}</jvm>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
          </environmentVariables>
          <systemPropertyVariables>
            <uber.jar>${uber.jar}</uber.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
