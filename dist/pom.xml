<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.headroom</groupId>
    <artifactId>headroom</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>headroom-dist</artifactId>
  <description>The release archive and the container image.</description>

  <properties>
    <image.name>headroom:${project.version}</image.name>
    <image.base>eclipse-temurin:17-jre</image.base>
    <jib.disableUpdateChecks>true</jib.disableUpdateChecks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.headroom</groupId>
      <artifactId>headroom-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.headroom</groupId>
      <artifactId>headroom-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <!-- Puts the licence in the image, and gives Jib the build output that it insists on. -->
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${project.basedir}/src/main/sh/assemble</executable>
              <arguments>
                <argument>${java.home}</argument>
                <argument>${project.version}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The tests need the archive. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- -Djib=dockerBuild, build (to a registry) or buildTar -->
      <id>image</id>
      <activation>
        <property>
          <name>jib</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.google.cloud.tools</groupId>
            <artifactId>jib-maven-plugin</artifactId>
            <version>3.5.2</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>${jib}</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <from>
                <image>${image.base}</image>
              </from>
              <to>
                <image>${image.name}</image>
              </to>
              <container>
                <mainClass>dev.headroom.cli.Headroom</mainClass>
                <args>
                  <arg>serve</arg>
                </args>
                <user>65532:65532</user>
                <workingDirectory>/data</workingDirectory>
                <ports>
                  <port>8642</port>
                </ports>
                <jvmFlags>
                  <!-- The other half is for RocksDB and the JVM itself. -->
                  <jvmFlag>-XX:MaxRAMPercentage=50</jvmFlag>
                  <jvmFlag>-XX:+UseParallelGC</jvmFlag>
                  <jvmFlag>-XX:ParallelGCThreads=2</jvmFlag>
                  <jvmFlag>-XX:FreqInlineSize=120</jvmFlag>
                  <jvmFlag>-XX:InlineSmallCode=1000</jvmFlag>
                  <jvmFlag>-XX:+ExitOnOutOfMemoryError</jvmFlag>
                </jvmFlags>
                <environment>
                  <MALLOC_ARENA_MAX>2</MALLOC_ARENA_MAX>
                </environment>
              </container>
              <extraDirectories>
                <paths>${project.build.directory}/image-root</paths>
                <permissions>
                  <permission>
                    <!-- Jib's files belong to root, and a new Docker volume copies this mode. -->
                    <file>/data</file>
                    <mode>777</mode>
                  </permission>
                </permissions>
              </extraDirectories>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
