package org.rdmascope.grammar;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.grammar.stream.Tally;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Runs a grammar over one message, and notes what it read, also if it failed on the way. */
final class MessageWalk {
    private static final int DEEPEST = 100;

    /** {@code value} is a number, a text or a {@link Payload}; for a branch, how many of the next items it holds. */
    private record Item(Field field, Object value, @Nullable Payload place) {}

    private final Tally tally;
    private final List<Item> items = new ArrayList<>();
    private @Nullable Throwable failure;
    private boolean isCut;

    /** The last field that was begun before the failure. */
    private String where;

    private boolean isPlaced;

    MessageWalk(Tally tally, String protocol) {
        this.tally = tally;
        where = protocol;
    }

    void read(Shape shape, Object root, Payload message, Dissection out) throws ReflectiveOperationException {
        boolean isWhole = call(shape.type().getMethod("_read"), root);
        walk(shape, root, isWhole, 0);
        for (Item item : items) {
            note(item, out);
        }
        if (failure != null && !isCut) {
            out.addText(Fields._WS_MALFORMED, where + ": " + reason(failure));
        } else if (failure != null || tally.isCut()) {
            new Cursor().reset(message, out).cut(where);
        }
    }

    private boolean call(Method method, Object on) throws IllegalAccessException {
        try {
            method.invoke(on);
            return true;
        } catch (InvocationTargetException e) {
            fail(Objects.requireNonNullElse(e.getCause(), e));
            return false;
        }
    }

    private void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            isCut = tally.blamesCapture(cause);
        }
    }

    /** @param isWhole false after a failure, when an instance would be worked out from attributes that were never read */
    private void walk(Shape shape, Object struct, boolean isWhole, int depth) throws ReflectiveOperationException {
        Positions positions = Positions.of(struct, tally);
        for (Shape.Member member : shape.members()) {
            if (items.size() > tally.mostFields()) {
                fail(Tally.tooManyFields());
                return;
            }
            Method getter = member.getter();
            boolean isRead = getter == null || !isWhole || tally.hasRunAway() || call(getter, struct);
            Object value = member.holder().get(struct);
            Tally.Mark start = positions.start(member.key());
            if (start != null) {
                readMember(member, value, positions, start, isWhole && isRead, depth);
            } else if (getter != null && isRead) {
                calculated(member, value, positions.calculated(member.key()));
            }
            if (!isRead && !isPlaced) {
                where = start == null ? member.name() : where;
                isPlaced = true;
            }
        }
    }

    private void readMember(
            Shape.Member member,
            @Nullable Object value,
            Positions positions,
            Tally.Mark start,
            boolean isWhole,
            int depth)
            throws ReflectiveOperationException {
        // What was cached before a failure came earlier than its place in this walk.
        if (!isPlaced && (member.getter() == null || positions.end(member.key()) == null)) {
            where = member.name();
        }
        if (!(value instanceof List<?> list)) {
            element(member, value, start, positions.end(member.key()), isWhole, depth);
            return;
        }
        List<Tally.Mark> starts = positions.elementStarts(member.key());
        List<Tally.Mark> ends = positions.elementEnds(member.key());
        // An element that no case of a switch fits is read, and is not in the list.
        for (int i = 0, next = 0; i < starts.size() && next < list.size(); i++) {
            Tally.Mark end = i < ends.size() ? ends.get(i) : null;
            if (end == null || end.elements() > next) {
                element(member, list.get(next++), starts.get(i), end, isWhole, depth);
            }
        }
    }

    private void element(
            Shape.Member member,
            @Nullable Object value,
            Tally.Mark start,
            Tally.@Nullable Mark end,
            boolean isWhole,
            int depth)
            throws ReflectiveOperationException {
        Payload place = start.until(end, member.startsWithBits());
        Shape shape = value == null ? null : member.types().get(value.getClass());
        Field branch = member.branch();
        if (value != null && shape != null && branch != null) {
            if (depth == DEEPEST) {
                fail(new StackOverflowError());
                return;
            }
            int index = items.size();
            items.add(new Item(branch, 0L, place));
            walk(shape, value, isWhole, depth + 1);
            items.set(index, new Item(branch, items.size() - index - 1L, place));
        } else if (end != null && !(value instanceof String && !place.isWhole())) {
            // An enum has no constant for a number that it does not list.
            value(member, member.isEnum() ? (Object) end.number() : value, place);
        }
    }

    /** @param exact the number before the generated code cut it to 32 bits, or looked it up in an enum */
    private void calculated(Shape.Member member, @Nullable Object value, Tally.@Nullable Mark exact)
            throws ReflectiveOperationException {
        if (exact != null) {
            value(member, exact.number(), null);
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                value(member, element, null);
            }
        } else {
            value(member, value, null);
        }
    }

    private void value(Shape.Member member, @Nullable Object value, @Nullable Payload place)
            throws ReflectiveOperationException {
        Field field = value == null ? null : member.sorts().get(Shape.Sort.of(value.getClass()));
        if (value == null || field == null) {
            return;
        }
        Object plain = value;
        if (value instanceof Boolean flag) {
            plain = flag ? 1L : 0L;
        } else if (value instanceof Enum<?>) {
            plain = value.getClass().getMethod("id").invoke(value);
        } else if (field.kind() == Field.Kind.REAL) {
            // By its text, so that an f4 of 0.1 equals the 0.1 of a filter.
            plain = Double.doubleToLongBits(Double.parseDouble(value.toString()));
        } else if (value instanceof byte[] bytes) {
            plain = tally.locate(bytes, place, field.name());
        }
        items.add(new Item(field, plain, place));
    }

    private static void note(Item item, Dissection out) {
        Payload place = item.place();
        if (item.value() instanceof Payload bytes) {
            out.addBytes(item.field(), bytes);
        } else if (item.value() instanceof Number number) {
            if (place == null) {
                out.addNumber(item.field(), number.longValue());
            } else {
                out.addNumber(item.field(), number.longValue(), place);
            }
        } else if (place == null) {
            out.addText(item.field(), (String) item.value());
        } else {
            out.addText(item.field(), (String) item.value(), place);
        }
    }

    private static String reason(Throwable failure) {
        if (failure instanceof BufferUnderflowException) {
            return "the bytes end too soon";
        }
        if (failure instanceof StackOverflowError) {
            return "the grammar nests too deeply";
        }
        if (failure instanceof OutOfMemoryError) {
            return "the grammar needs too much memory";
        }
        if (failure instanceof NullPointerException) {
            return "the grammar uses a value that this message lacks";
        }
        String said = Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
        return said.replaceFirst("^.*?validation failed: ", "not valid: ");
    }
}
