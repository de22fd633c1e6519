<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>oddsmith</groupId>
    <artifactId>oddsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>oddsmith-checkstyle</artifactId>
  <packaging>pom</packaging>
  <description>Checkstyle on every module. Nothing waits for it, so it runs beside the build</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <configuration>
          <skip>${quick}</skip>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <sourceDirectories>
            <sourceDirectory>${maven.multiModuleProjectDirectory}</sourceDirectory>
          </sourceDirectories>
          <includes>*/src/*/java/**/*.java</includes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
          <consoleOutput>true</consoleOutput>
        </configuration>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
