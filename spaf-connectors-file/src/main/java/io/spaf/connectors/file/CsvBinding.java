package io.spaf.connectors.file;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.spaf.spi.ConnectorBlock;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes values of the type that the application asked for out of rows. */
interface CsvBinding extends Serializable {
    Class<?> type();

    /**
     * @param columns the header's names, of which some may be empty
     * @throws SpafException if they do not suit the type
     */
    Binder to(List<String> columns, char delimiter);

    /** Binds the rows under one header. */
    @FunctionalInterface
    interface Binder {
        @Nullable
        Object bind(String[] cells);
    }

    static CsvBinding of(ConnectorBlock block) {
        JavaType type = TypeFactory.defaultInstance().constructType(block.valueType());
        boolean holdsText = type.isJavaLangObject()
                || (type.isMapLikeType()
                        && type.getRawClass().isAssignableFrom(CsvRow.class)
                        && type.getKeyType().isTypeOrSuperTypeOf(String.class)
                        && type.getContentType().isTypeOrSuperTypeOf(String.class));
        return holdsText ? new ToText() : ClassBinding.of(block, type);
    }

    /** Gives each row as a map of strings. */
    record ToText() implements CsvBinding {
        @Override
        public Class<?> type() {
            return CsvRow.class;
        }

        @Override
        public Binder to(List<String> columns, char delimiter) {
            return cells -> {
                CsvRow row = new CsvRow();
                for (int i = 0; i < columns.size(); i++) {
                    if (!columns.get(i).isEmpty() || !cells[i].isBlank()) {
                        row.put(columns.get(i), cells[i]);
                    }
                }
                return row;
            };
        }
    }
}
