<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-sampler</artifactId>
  <description>Sizes the strata, draws fair models, and stores the suite</description>

  <properties>
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-classifier</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
