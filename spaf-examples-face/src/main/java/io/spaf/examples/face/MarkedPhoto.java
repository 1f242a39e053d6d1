package io.spaf.examples.face;

/**
 * The result for one picture.
 *
 * @param file the marked picture, encoded
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are passed on, and never compared.
public record MarkedPhoto(byte[] file, Matches matches) {}
