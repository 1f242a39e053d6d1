[#macro parallelism step]
  [#if step.parallelism != 0]
  parallelism = [=step.parallelism?c]
  [/#if]
[/#macro]
application.name = "[=project.name?json_string]"

context {
  # parallelism = 2
  # checkpoint.dir = "/mnt/shared/[=project.name]"
  # samza { zookeeper = "localhost:2181", kafka.bootstrap-servers = "localhost:9092" }
}

# A source or a sink can be any of these, with no change to the Java:
#   { type = file, path = "folder/", format = lines }    or csv, jsonl, bytes
#   { type = kafka, bootstrap-servers = "localhost:9092", topic = name }
#   { type = rabbitmq, host = localhost, queue = name }
#   { type = console }
[#list project.sources() as source]

[=source.blockPath()] {
  type = file
  path = "[=source.sampleFile()]"
  format = [=source.value.format]
  [@parallelism source.step/]
}
[/#list]
[#list project.sinks() as sink]

[=sink.blockPath()] {
  type = console
  [#if ["Object", "byte[]"]?seq_contains(sink.step.takes.value.name)]
  format = json
  [/#if]
  [@parallelism sink.step/]
}
[/#list]
