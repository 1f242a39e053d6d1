package io.spaf.benchmarks.work;

import java.io.Serializable;

/** What an {@link Order} becomes. Contenders write it with a library; these spellings are what they must come to. */
public record Invoice(long id, long customer, long total, String currency) implements Serializable {
    public static final String CSV_HEADER = "id,customer,total,currency";

    public String toJson() {
        return "{\"id\":" + id + ",\"customer\":" + customer + ",\"total\":" + total + ",\"currency\":\"" + currency
                + "\"}";
    }

    public String toCsv() {
        return id + "," + customer + "," + total + "," + currency;
    }
}
