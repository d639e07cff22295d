package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An even sample of a stream of unknown length: every item, and then every second, every fourth and so on. */
public final class Sample<T> {
    private final int most;
    private final List<T> items = new ArrayList<>();
    private long offered;
    private long stride = 1;

    public Sample(int most) {
        this.most = most;
    }

    public void offer(T item) {
        // Work is often periodic, so a fixed step could pick only one kind of it.
        if (Long.remainderUnsigned(scrambled(offered++), stride) == 0) {
            items.add(item);
        }
        if (items.size() == most) {
            List<T> half = IntStream.range(0, most)
                    .filter(i -> (scrambled(offered + i) & 1) == 0)
                    .mapToObj(items::get)
                    .toList();
            items.clear();
            items.addAll(half);
            stride *= 2;
        }
    }

    private static long scrambled(long count) {
        long mixed = (count + 1) * 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ mixed >>> 30) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 31;
    }

    public List<T> items() {
        return items;
    }

    public boolean isWhole() {
        return stride == 1;
    }
}
