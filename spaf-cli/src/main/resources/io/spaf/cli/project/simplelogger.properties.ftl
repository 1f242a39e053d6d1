# Your own loggers and SPAF's write to standard error, from this level up.
org.slf4j.simpleLogger.defaultLogLevel=info
org.slf4j.simpleLogger.showThreadName=false
org.slf4j.simpleLogger.showShortLogName=true

# Engines and clients say a great deal. Set one to info to hear it.
[#list ["org.apache", "org.sparkproject", "org.I0Itec", "io.netty", "com.rabbitmq", "oshi", "STARTUP_LOGGER"] as logger]
org.slf4j.simpleLogger.log.[=logger]=error
[/#list]
