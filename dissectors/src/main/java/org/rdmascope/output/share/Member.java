package org.rdmascope.output.share;

import java.util.List;
import java.util.stream.Stream;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.ValueNames;

/** Some bits of a header that the list can name, whether or not they are a field. */
record Member(String name, int bitOffset, int bitWidth, boolean littleEndian, ValueNames names) {
    static List<Member> of(Header<?> header) {
        return Stream.concat(
                        header.slots().stream()
                                .map(slot -> new Member(
                                        slot.field().name(),
                                        slot.bitOffset(),
                                        slot.bitWidth(),
                                        slot.littleEndian(),
                                        slot.field().names())),
                        header.unnamed().stream()
                                .map(part -> new Member(
                                        part.id(),
                                        part.bitOffset(),
                                        part.bitWidth(),
                                        part.littleEndian(),
                                        ValueNames.NONE)))
                .toList();
    }

    /** A field that stands by itself. */
    static Member of(Field field, int size) {
        return new Member(field.name(), 0, Byte.SIZE * size, false, field.names());
    }

    int firstByte() {
        return bitOffset / Byte.SIZE;
    }

    int endByte() {
        return (bitOffset + bitWidth + Byte.SIZE - 1) / Byte.SIZE;
    }

    long read(byte[] header) {
        long value = 0;
        for (int bit = 0; bit < bitWidth; bit++) {
            int at = place(bit);
            value |= (long) (header[at / Byte.SIZE] >> (7 - at % Byte.SIZE) & 1) << bit;
        }
        return value;
    }

    /** Sets the bits that are set in the value. In a member of more than 64 bits, the value repeats. */
    void add(long value, byte[] header) {
        for (int bit = 0; bit < bitWidth; bit++) {
            int at = place(bit);
            header[at / Byte.SIZE] |= (byte) ((value >>> bit & 1) << (7 - at % Byte.SIZE));
        }
    }

    /** Where the value's bit of weight 2^bit is, counting from the header's first. */
    private int place(int bit) {
        return bitOffset + (littleEndian ? bit ^ 7 : bitWidth - 1 - bit);
    }
}
