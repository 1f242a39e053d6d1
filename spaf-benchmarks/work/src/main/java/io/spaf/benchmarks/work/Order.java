package io.spaf.benchmarks.work;

import java.io.Serializable;

/**
 * The input of the workloads that read from outside.
 *
 * @param customer even in the first half of the orders and odd in the second, so each partition has its own
 */
public record Order(long id, long customer, long millis, long cents, String currency, String note)
        implements Serializable {
    public static final String CSV_HEADER = "id,customer,millis,cents,currency,note";

    public static Order of(long id, long half) {
        long step = id < half ? id : id - half;
        return new Order(id, 2 * (step % 5_000) + id / half, step / 25, id % 9_973, "EUR", "order-" + id + "-by-web");
    }

    public Invoice toInvoice() {
        Progress.note(id);
        return new Invoice(id, customer, cents + cents / 5, currency);
    }

    /** The cents, for a sum. */
    public long amount() {
        Progress.note(id);
        return cents;
    }

    public String toJson() {
        return "{\"id\":" + id + ",\"customer\":" + customer + ",\"millis\":" + millis + ",\"cents\":" + cents
                + ",\"currency\":\"" + currency + "\",\"note\":\"" + note + "\"}";
    }

    public String toCsv() {
        return id + "," + customer + "," + millis + "," + cents + "," + currency + "," + note;
    }
}
