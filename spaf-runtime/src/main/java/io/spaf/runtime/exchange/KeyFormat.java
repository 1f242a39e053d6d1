package io.spaf.runtime.exchange;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.spaf.api.SpafException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one encoding of each key: a tag and then the value. Kryo's will not do, as it gives equal values different bytes.
 * Saved state and the choice of bucket depend on these bytes, so they are part of the state's format version.
 */
final class KeyFormat {
    private KeyFormat() {}

    static void write(Output out, @Nullable Object key) {
        if (key == null) {
            out.writeByte('0');
        } else if (key instanceof String text) {
            writeText(out, 'T', text);
        } else if (key instanceof Long number) {
            writeNumber(out, 'L', number);
        } else if (key instanceof Integer number) {
            writeNumber(out, 'I', number);
        } else if (key instanceof byte[] bytes) {
            writeNumber(out, 'Y', bytes.length);
            out.writeBytes(bytes);
        } else if (key instanceof Enum<?> constant) {
            writeText(out, 'E', constant.getDeclaringClass().getName());
            write(out, constant.name());
        } else if (key instanceof Record record) {
            writeText(out, 'R', record.getClass().getName());
            write(out, Arrays.asList(RecordShape.of(record.getClass()).valuesOf(record)));
        } else if (key instanceof List<?> list) {
            writeNumber(out, 'A', list.size());
            list.forEach(item -> write(out, item));
        } else {
            writeRare(out, key);
        }
    }

    private static void writeRare(Output out, Object key) {
        if (key instanceof Boolean flag) {
            writeNumber(out, 'Z', flag ? 1 : 0);
        } else if (key instanceof Byte number) {
            writeNumber(out, 'B', number);
        } else if (key instanceof Short number) {
            writeNumber(out, 'S', number);
        } else if (key instanceof Character letter) {
            writeNumber(out, 'C', letter);
        } else if (key instanceof Float number) {
            writeNumber(out, 'F', Float.floatToIntBits(number));
        } else if (key instanceof Double number) {
            writeNumber(out, 'D', Double.doubleToLongBits(number));
        } else if (key instanceof LocalDate date) {
            writeNumber(out, 'd', date.toEpochDay());
        } else if (key instanceof Instant time) {
            writeNumber(out, 'i', time.getEpochSecond());
            out.writeVarLong(time.getNano(), false);
        } else if (key instanceof UUID id) {
            writeNumber(out, 'u', id.getMostSignificantBits());
            out.writeVarLong(id.getLeastSignificantBits(), false);
        } else {
            throw new SpafException(
                    "A " + key.getClass().getTypeName() + " cannot be a key or part of one. Use a string,"
                            + " a number, a boolean, an enum, a byte[], a UUID, an Instant, a LocalDate, or a record or list of these.");
        }
    }

    static @Nullable Object read(Input in) {
        int tag = in.readByte();
        long number = tag == '0' ? 0 : in.readVarLong(false);
        return switch (tag) {
            case '0' -> null;
            case 'T' -> readText(in, number);
            case 'L' -> Long.valueOf(number);
            case 'I' -> Integer.valueOf((int) number);
            case 'Y' -> in.readBytes((int) number);
            case 'E' -> constant(load(readText(in, number)), read(in));
            case 'R' -> readRecord(load(readText(in, number)), in);
            case 'A' -> readList(in, number);
            case 'Z' -> Boolean.valueOf(number != 0);
            case 'B' -> Byte.valueOf((byte) number);
            case 'S' -> Short.valueOf((short) number);
            case 'C' -> Character.valueOf((char) number);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) number));
            case 'D' -> Double.valueOf(Double.longBitsToDouble(number));
            case 'd' -> LocalDate.ofEpochDay(number);
            case 'i' -> Instant.ofEpochSecond(number, in.readVarLong(false));
            case 'u' -> new UUID(number, in.readVarLong(false));
            default -> throw new SpafException("A saved key is damaged.");
        };
    }

    private static void writeNumber(Output out, char tag, long number) {
        out.writeByte(tag);
        out.writeVarLong(number, false);
    }

    private static void writeText(Output out, char tag, String text) {
        writeNumber(out, tag, text.length());
        for (int i = 0; i < text.length(); i++) {
            out.writeVarInt(text.charAt(i), true);
        }
    }

    private static String readText(Input in, long length) {
        char[] letters = new char[(int) length];
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (char) in.readVarInt(true);
        }
        return new String(letters);
    }

    private static List<@Nullable Object> readList(Input in, long size) {
        @Nullable Object[] items = new Object[(int) size];
        Arrays.setAll(items, unused -> read(in));
        return Arrays.asList(items);
    }

    private static Object readRecord(Class<?> type, Input in) {
        RecordShape shape = RecordShape.of(type);
        if (read(in) instanceof List<?> values && values.size() == shape.names().size()) {
            return shape.make(values.toArray());
        }
        throw new SpafException("The key class " + type.getName() + " has other fields than when its state was saved.");
    }

    private static Object constant(Class<?> type, @Nullable Object name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new SpafException("The saved key " + name + " is no longer in " + type.getName() + "."));
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw new SpafException("The class of a saved key, " + name + ", is gone.", e);
        }
    }
}
