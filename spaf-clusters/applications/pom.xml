<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-clusters</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spaf-clusters-applications</artifactId>
  <description>What an uber-jar holds beside its provider: the face example, the trials, and the connectors.</description>

  <dependencies>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-examples-face</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-connectors-file</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-connectors-kafka</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-connectors-rabbitmq</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
