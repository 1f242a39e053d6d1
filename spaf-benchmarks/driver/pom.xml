<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-benchmarks</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spaf-benchmarks-driver</artifactId>
  <description>Runs the contenders, checks their outputs and reports.</description>

  <properties>
    <lib.name>bench-driver</lib.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-benchmarks-work</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-conformance</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
  </dependencies>
</project>
