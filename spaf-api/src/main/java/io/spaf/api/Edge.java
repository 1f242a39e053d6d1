package io.spaf.api;

import java.io.Serializable;

/** Carries the records of the node named {@code from} to the node named {@code to}. */
public record Edge(String from, String to, Routing routing) implements Serializable {}
