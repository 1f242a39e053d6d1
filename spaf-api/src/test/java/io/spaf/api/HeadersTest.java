package io.spaf.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeadersTest {
    @Test
    void plusRepeatsANameAndWithReplacesIt() {
        Headers twice = Headers.NONE.with("a", "1").with("b", "2").plus(new Header("a", null));

        assertThat(twice).map(Header::toString).containsExactly("a=1", "b=2", "a=null");
        assertThat(twice.last("a")).contains(new Header("a", null));
        assertThat(twice.with("a", "3")).map(Header::toString).containsExactly("b=2", "a=3");
        assertThat(twice.without("a").last("a")).isEmpty();
    }

    @Test
    void aHeaderCannotBeChangedThroughItsArray() {
        byte[] bytes = {1};
        Header header = new Header("a", bytes);

        bytes[0] = 2;
        header.value()[0] = 3;

        assertThat(header.value()).containsExactly(1);
    }
}
