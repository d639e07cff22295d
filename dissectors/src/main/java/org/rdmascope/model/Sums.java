package org.rdmascope.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Merges maps of sums. */
final class Sums {
    private Sums() {}

    /** In the keys' own order, so that it does not matter which came first. */
    static <K extends Comparable<K>, V> Map<K, V> of(Map<K, V> one, Map<K, V> other, BinaryOperator<V> plus) {
        Map<K, V> sum = new TreeMap<>(one);
        other.forEach((key, value) -> sum.merge(key, value, plus));
        return Collections.unmodifiableMap(sum);
    }
}
