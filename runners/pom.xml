<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.footfall</groupId>
    <artifactId>footfall</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>footfall-runners</artifactId>
  <description>The parent of what can be run: each has a thin jar beside its libraries in target/lib.</description>
  <packaging>pom</packaging>

  <modules>
    <module>direct</module>
    <module>flink</module>
    <module>spark</module>
    <module>agreement</module>
  </modules>

  <properties>
    <jar.mainClass>dev.footfall.pipelines.Footfall</jar.mainClass>
    <jar.opens>java.base/java.lang java.base/java.lang.invoke java.base/java.net java.base/java.nio java.base/java.util java.base/java.util.concurrent java.base/sun.nio.ch</jar.opens>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.footfall</groupId>
      <artifactId>footfall-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}-thin</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <executions>
            <execution>
              <id>default-jar</id>
              <configuration>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
                <forceCreation>true</forceCreation>
                <archive>
                  <manifest>
                    <mainClass>${jar.mainClass}</mainClass>
                    <addClasspath>true</addClasspath>
                  </manifest>
                  <manifestEntries>
                    <Add-Opens>${jar.opens}</Add-Opens>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </archive>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>libraries</id>
              <phase>prepare-package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <!-- For gRPC over TLS, Flink's web pages, and Spark's servers and Python. -->
                <excludeArtifactIds>conscrypt-openjdk-uber,async-profiler,leveldbjni-all,ivy,py4j,pickle</excludeArtifactIds>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
                <silent>true</silent>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <id>cluster-jar</id>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <skip>${clusterJars.skip}</skip>
                <outputFile>${project.build.directory}/${project.artifactId}.jar</outputFile>
                <createDependencyReducedPom>false</createDependencyReducedPom>
                <filters>
                  <filter>
                    <artifact>*:*</artifact>
                    <excludes>
                      <exclude>META-INF/*.SF</exclude>
                      <exclude>META-INF/*.DSA</exclude>
                      <exclude>META-INF/*.RSA</exclude>
                      <exclude>**/module-info.class</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers>
                  <!-- Beam finds runners, options and file systems through service files. -->
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                    <mainClass>${jar.mainClass}</mainClass>
                    <manifestEntries>
                      <Class-Path/>
                      <Multi-Release>true</Multi-Release>
                    </manifestEntries>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
