[#ftl output_format="XML"]
[#macro profile engine provider provided=[]]
    <profile>
      <id>[=engine]</id>
  [#if engine == project.engine]
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
  [/#if]
      <properties>
        <spaf.engine>[=engine]</spaf.engine>
  [#if !provided?has_content]
        <!-- Samza has no cluster to submit to. Each process runs the jar, so the engine goes into it. -->
        <engine.scope>runtime</engine.scope>
  [/#if]
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.spaf</groupId>
          <artifactId>[=provider]</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
  [#list provided]
      <dependencyManagement>
        <dependencies>
    [#items as artifact]
          <dependency>
            <groupId>[=artifact?keep_before(":")]</groupId>
            <artifactId>[=artifact?keep_after(":")]</artifactId>
            <scope>${engine.scope}</scope>
          </dependency>
    [/#items]
        </dependencies>
      </dependencyManagement>
  [/#list]
  [#nested]
    </profile>
[/#macro]
[#macro relocate library package]
      <build>
        <plugins>
          <plugin>
            <!-- The cluster puts another version of [=library?no_esc] ahead of the jar. -->
            <artifactId>maven-shade-plugin</artifactId>
            <configuration>
              <relocations>
                <relocation>
                  <pattern>[=package]</pattern>
                  <shadedPattern>shaded.[=package]</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </plugin>
        </plugins>
      </build>
[/#macro]
<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>[=project.name]</artifactId>
  <version>1.0-SNAPSHOT</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <spaf.version>[=project.spafVersion]</spaf.version>
    <main.class>[=project.packageName()].Main</main.class>
    <!-- What a cluster has already is there for local runs and tests, and stays out of the jar. -->
    <engine.scope>provided</engine.scope>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.spaf</groupId>
        <artifactId>spaf-bom</artifactId>
        <version>${spaf.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-api</artifactId>
    </dependency>

    <!-- The connectors that application.conf may name. Remove those that you do not need. -->
[#list ["file", "kafka", "rabbitmq"] as connector]
    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-connectors-[=connector]</artifactId>
      <scope>runtime</scope>
    </dependency>
[/#list]

    <!-- The logging backend, which simplelogger.properties sets up. A cluster has its own. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>${engine.scope}</scope>
    </dependency>

    <dependency>
      <groupId>io.spaf</groupId>
      <artifactId>spaf-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}-${spaf.engine}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>

      <!-- mvn compile exec:exec runs the application on an embedded engine. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <!-- The one scope that takes in both "runtime" and "provided". -->
          <classpathScope>test</classpathScope>
          <arguments>
            <argument>-classpath</argument>
            <classpath/>
            <argument>${main.class}</argument>
          </arguments>
        </configuration>
      </plugin>

      <!-- mvn package builds one jar, with all that the cluster lacks. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <!-- Or the next build would start from the last one's uber-jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>${main.class}</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <createDependencyReducedPom>false</createDependencyReducedPom>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
            <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
              <resource>reference.conf</resource>
            </transformer>
          </transformers>
          <filters>
            <filter>
              <!-- These speak of the jar that they came in, and would be wrong about this one. -->
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/*.SF</exclude>
                <exclude>**/module-info.class</exclude>
              </excludes>
            </filter>
          </filters>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <!-- One engine at a time, as in mvn -Pspark package. If you add a profile, name the engine's along with it. -->
  <profiles>
[@profile "flink", "spaf-flink-streaming",
    ["org.apache.flink:flink-streaming-java", "org.apache.flink:flink-clients", "org.apache.flink:flink-runtime-web"]]
      <build>
        <plugins>
          <plugin>
            <!-- Two of Kafka's compression codecs, which Flink has too. -->
            <artifactId>maven-shade-plugin</artifactId>
            <configuration>
              <artifactSet>
                <excludes combine.children="append">
                  <exclude>at.yawk.lz4:lz4-java</exclude>
                  <exclude>org.xerial.snappy:snappy-java</exclude>
                </excludes>
              </artifactSet>
            </configuration>
          </plugin>
        </plugins>
      </build>
[/@profile]

[@profile "spark", "spaf-spark-streaming",
    ["org.apache.spark:spark-streaming_2.12", "com.fasterxml.jackson.module:jackson-module-scala_2.12"]]
  [@relocate "Jackson", "com.fasterxml.jackson"/]
[/@profile]

[@profile "storm", "spaf-storm", ["org.apache.storm:storm-client"]]
  [@relocate "RabbitMQ's client", "com.rabbitmq"/]
[/@profile]

[@profile "samza", "spaf-samza"]
      <build>
        <plugins>
          <plugin>
            <!-- The archive of bin/, config/ and lib/, as YARN takes it. Its descriptor comes with spaf-samza. -->
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>unpack-dependencies</goal>
                </goals>
                <configuration>
                  <includeArtifactIds>spaf-samza</includeArtifactIds>
                  <includes>assemblies/*</includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <finalName>${project.artifactId}</finalName>
              <descriptors>
                <descriptor>${project.build.directory}/dependency/assemblies/samza.xml</descriptor>
              </descriptors>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </plugin>
        </plugins>
      </build>
[/@profile]
  </profiles>
</project>
