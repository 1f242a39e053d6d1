package io.spaf.connectors.rabbitmq;

/**
 * The deliveries of one connection up to a tag. Nothing is read back from a checkpoint: the broker itself delivers
 * again whatever a connection did not acknowledge.
 *
 * @param session names the connection, among those of all processes
 */
record Position(String session, long tag) {
    static final Position START = new Position("none", 0);

    private static final String VERSION = "v1";

    /** The tag of a position's text if it is of that session, and otherwise 0, which is before every delivery. */
    static long tagIn(String session, String text) {
        String prefix = prefix(session);
        return text.startsWith(prefix) ? Long.parseLong(text.substring(prefix.length())) : 0;
    }

    String text() {
        return prefix(session) + tag;
    }

    private static String prefix(String session) {
        return VERSION + " " + session + " ";
    }
}
