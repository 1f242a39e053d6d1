# [=project.name]

A SPAF application. It needs a JDK (17 or later) and Maven. On another machine, run `spaf install` once first.

```sh
mvn -q compile exec:exec   # runs it on embedded [=project.engine?cap_first], over the files in samples/
mvn test                   # runs the topology in a test driver, with no engine
mvn package                # builds target/[=project.name]-[=project.engine].jar, for a cluster
```

Add `-Pflink`, `-Pspark`, `-Pstorm` or `-Psamza` to use another engine. In an IDE, run `Main`.

| To change | Edit, under `src/main` |
|---|---|
| How the nodes are wired | `java/[=project.packageName()?replace(".", "/")]/Main.java` |
| What a processor does | Its class, beside `Main.java` |
| Where records come from and go | `resources/application.conf` |
| What is logged | `resources/simplelogger.properties` |

## On a cluster

In `application.conf`, set `context.checkpoint.dir` to a folder that every machine mounts, and point the sources and sinks
at what the workers can reach. Then build with the engine's profile, and submit:

| Engine | Command |
|---|---|
| Flink | `flink run target/[=project.name]-flink.jar` |
| Spark | `spark-submit --master spark://HOST:7077 target/[=project.name]-spark.jar` |
| Storm | `storm jar target/[=project.name]-storm.jar [=project.packageName()].Main` |
| Samza | Fill in `context.samza`. On each machine, unpack `target/[=project.name]-samza.tar.gz` and start `bin/run-app.sh` |
