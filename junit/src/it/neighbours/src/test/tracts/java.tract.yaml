extends: tract.yaml
transformation:
  java: Copy.java
