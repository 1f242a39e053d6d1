<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spaf</groupId>
    <artifactId>spaf-libs</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spaf-libs-flink</artifactId>
  <packaging>pom</packaging>
  <description>
    The classpath of jobs on Flink. Another engine needs only a module like this one, named after it: its provider,
    spaf-libs-common, and optionally a jvm.options. bin/spaf builds it when that engine is first asked for.
  </description>

  <properties>
    <lib.name>flink</lib.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-flink-streaming</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-libs-common</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-statebackend-rocksdb</artifactId>
      <version>${flink.version}</version>
    </dependency>
  </dependencies>
</project>
