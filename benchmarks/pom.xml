<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-benchmarks</artifactId>
  <description>Measures speed and calibration; see docs/benchmarks.md</description>

  <dependencies>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-authoring</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-atl</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
