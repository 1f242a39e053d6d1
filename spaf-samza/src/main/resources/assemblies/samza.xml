<?xml version="1.0" encoding="UTF-8"?>
<!-- For an application's build: the archive that is unpacked on each machine. The main artifact must be the uber-jar. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>samza</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/src/main/resources</directory>
      <outputDirectory>config</outputDirectory>
      <includes>
        <include>*.conf</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <includes>
        <include>${project.groupId}:${project.artifactId}</include>
      </includes>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>app.jar</outputFileNameMapping>
    </dependencySet>
    <dependencySet>
      <includes>
        <include>io.spaf:spaf-samza</include>
      </includes>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>bin/*</include>
        </includes>
        <lineEnding>unix</lineEnding>
      </unpackOptions>
      <fileMode>0755</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
