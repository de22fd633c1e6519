<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>oddsmith</groupId>
    <artifactId>oddsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>oddsmith-experiments</artifactId>
  <description>Parallel runs, tallies, intervals and checks</description>

  <dependencies>
    <dependency>
      <groupId>oddsmith</groupId>
      <artifactId>oddsmith-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>oddsmith</groupId>
      <artifactId>oddsmith-importer</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
