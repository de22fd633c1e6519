<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>oddsmith</groupId>
    <artifactId>oddsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>oddsmith-workbench</artifactId>
  <description>The local web page and its server</description>

  <dependencies>
    <dependency>
      <groupId>oddsmith</groupId>
      <artifactId>oddsmith-reports</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>oddsmith</groupId>
      <artifactId>oddsmith-hexmap-render</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The 5 series runs in a browser as it is, with no bundler. Assets names the version too. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>codemirror</artifactId>
      <version>5.65.19</version>
    </dependency>
    <!-- What CodeMirror's merge view compares texts with. Assets names this version too. -->
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>google-diff-match-patch</artifactId>
      <version>20121119-1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.22.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-firefox-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Borrows one test class. A test jar would break builds that skip the tests. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../reports/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>oddsmith/workbench/**/*.java</include>
                <include>oddsmith/reports/Chromium.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs every test of the page again, in Firefox. -->
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>firefox</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>page</groups>
                  <reportNameSuffix>firefox</reportNameSuffix>
                  <systemPropertyVariables>
                    <oddsmith.browser>firefox</oddsmith.browser>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
