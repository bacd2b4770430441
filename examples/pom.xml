<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-examples</artifactId>
  <description>Runnable tracts, each exercised by a test</description>

  <dependencies>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-runner</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
