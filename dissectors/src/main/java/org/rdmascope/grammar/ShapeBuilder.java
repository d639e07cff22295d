package org.rdmascope.grammar;

import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.grammar.compile.JavaNames;
import org.rdmascope.grammar.compile.Sources;
import org.rdmascope.grammar.compile.Spec;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.ValueNames;

/**
 * Names the fields of a grammar. A name is the path of ids from the top, as in Kaitai's own expressions. The text of the
 * grammar gives the structure, and the generated classes give what only the compiler knows, such as an instance's type.
 */
final class ShapeBuilder {
    private static final int MOST_FIELDS = 50_000;
    private static final int FIELDS_IN_INFO = 4;
    private static final Pattern INTEGER = Pattern.compile("([usb])(\\d+)(?:[bl]e)?");

    private final Sources sources;
    private final ClassLoader classes;
    private final int firstId;
    private final String protocol;
    private final boolean choosesInfo;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Field> byName = new HashMap<>();

    /** The types that hold the one in hand. A type that holds itself has the same fields at every depth. */
    private final Map<Class<?>, Shape> enclosing = new HashMap<>();

    private int inInfo;

    ShapeBuilder(Sources sources, ClassLoader classes, int firstId) {
        this.sources = sources;
        this.classes = classes;
        this.firstId = firstId;
        protocol = sources.id();
        choosesInfo = sources.files().stream()
                .anyMatch(file -> file.spec().allMembers().anyMatch(member -> member.has("-info")));
    }

    Shape root() throws IOException, ReflectiveOperationException {
        String title = Words.printable(sources.root().get("meta").get("title").text());
        fields.add(new Field(
                firstId,
                protocol,
                title.isEmpty() ? protocol : title,
                Field.Kind.PROTOCOL,
                0,
                0,
                ValueNames.NONE,
                protocol,
                protocol.toUpperCase(Locale.ROOT)));
        return shape(sources.root(), protocol, Set.of(), false);
    }

    List<Field> fields() {
        return List.copyOf(fields);
    }

    /** @param disputed the ids that another case of the same switch uses for something else */
    private Shape shape(Spec type, String path, Set<String> disputed, boolean repeats)
            throws IOException, ReflectiveOperationException {
        Class<?> generated = Class.forName(JavaNames.ofType(type), true, classes);
        Shape shape = enclosing.get(generated);
        if (shape != null) {
            return shape;
        }
        shape = new Shape(generated, new ArrayList<>());
        enclosing.put(generated, shape);
        for (Spec member : Types.members(type)) {
            String id = Types.idOf(member);
            String name =
                    path + "." + (disputed.contains(id) ? Types.nameOf(type) + "." : "") + id.replaceFirst("^_", "");
            Shape.Member made = member(type, generated, member, name, repeats || member.has("repeat"));
            if (made.branch() != null || !made.sorts().isEmpty()) {
                shape.members().add(made);
            }
        }
        enclosing.remove(generated);
        return shape;
    }

    private Shape.Member member(Spec owner, Class<?> generated, Spec member, String name, boolean repeats)
            throws IOException, ReflectiveOperationException {
        String key = JavaNames.ofMember(Types.idOf(member));
        java.lang.reflect.Field holder = generated.getDeclaredField(JavaNames.safe(key));
        holder.setAccessible(true);
        Class<?> held = elementOf(holder.getGenericType());
        List<String> typeNames = Types.namedBy(member);
        List<Spec> cases = new ArrayList<>();
        for (String typeName : typeNames) {
            if (Types.sortOf(typeName) == null) {
                cases.add(Types.resolve(typeName, owner, member, sources));
            }
        }
        Map<Class<?>, Shape> types = new HashMap<>();
        Field branch = cases.isEmpty() ? null : field(member, name, Field.Kind.LABEL, 0, ValueNames.NONE, true);
        Set<String> disputed = Types.disputedAmong(cases);
        for (Spec type : cases) {
            Shape shape = shape(type, name, disputed, repeats);
            types.put(shape.type(), shape);
        }
        Set<Shape.Sort> possible = sortsOf(member, held, typeNames);
        Map<Shape.Sort, Field> sorts = new EnumMap<>(Shape.Sort.class);
        for (Shape.Sort sort : possible) {
            String own = branch == null && possible.size() == 1 ? name : name + "._" + Words.of(sort);
            sorts.put(sort, valueField(member, own, sort, held, repeats));
        }
        return new Shape.Member(
                key,
                holder,
                Types.isInstance(member) ? generated.getMethod(holder.getName()) : null,
                held.isEnum(),
                typeNames.stream().anyMatch(Types::isBits) || cases.stream().anyMatch(Types::startsWithBits),
                branch,
                types,
                sorts);
    }

    private static Class<?> elementOf(Type type) {
        Type element = type instanceof ParameterizedType list ? list.getActualTypeArguments()[0] : type;
        return element instanceof Class<?> plain ? plain : Void.class;
    }

    /** An instance that only points at a type or a stream has none, since what it points at is shown in its own place. */
    private static Set<Shape.Sort> sortsOf(Spec member, Class<?> held, List<String> typeNames) {
        Set<Shape.Sort> sorts = EnumSet.noneOf(Shape.Sort.class);
        Shape.Sort only = Shape.Sort.of(held);
        if (only != null) {
            sorts.add(only);
        } else if (held == Object.class && member.has("value")) {
            sorts.addAll(List.of(Shape.Sort.values()));
        } else if (held == Object.class) {
            typeNames.stream().map(Types::sortOf).filter(Objects::nonNull).forEach(sorts::add);
            if (member.has("size") || member.has("size-eos") || member.has("terminator")) {
                sorts.add(Shape.Sort.RAW);
            }
        }
        return sorts;
    }

    private Field valueField(Spec member, String name, Shape.Sort sort, Class<?> held, boolean repeats)
            throws IOException, ReflectiveOperationException {
        boolean signed = member.has("value");
        int bits = signed ? Long.SIZE : 0;
        for (String typeName : Types.namedBy(member)) {
            Matcher integer = INTEGER.matcher(typeName);
            if (integer.matches()) {
                signed |= integer.group(1).equals("s");
                bits = Math.max(
                        bits,
                        Integer.parseInt(integer.group(2)) * (integer.group(1).equals("b") ? 1 : Byte.SIZE));
            }
        }
        Field.Kind kind = switch (sort) {
            case NUMBER -> signed && !(member.has("value") && isHex(member)) ? Field.Kind.SIGNED : Field.Kind.UNSIGNED;
            case REAL -> Field.Kind.REAL;
            case FLAG -> Field.Kind.FLAG;
            case TEXT -> Field.Kind.TEXT;
            case RAW -> Field.Kind.BYTES;
        };
        return field(member, name, kind, bits, held.isEnum() ? namesOf(held) : ValueNames.NONE, repeats);
    }

    private static boolean isHex(Spec member) {
        return member.get("-show").text().equals("hex");
    }

    private static ValueNames namesOf(Class<?> enumeration) throws ReflectiveOperationException {
        Object[] constants = enumeration.getEnumConstants();
        long[] values = new long[constants.length];
        String[] labels = new String[constants.length];
        for (int i = 0; i < constants.length; i++) {
            values[i] = (Long) enumeration.getMethod("id").invoke(constants[i]);
            labels[i] = constants[i].toString().toLowerCase(Locale.ROOT);
        }
        return new ValueNames(values, labels);
    }

    private Field field(Spec member, String name, Field.Kind kind, int bits, ValueNames names, boolean repeats)
            throws IOException {
        Field known = byName.get(name);
        if (known != null && known.kind() == kind) {
            return known;
        }
        if (known != null) {
            throw member.error("two different things would be called " + name + "; rename one");
        }
        if (fields.size() == MOST_FIELDS) {
            throw member.error("the grammar has more than 50,000 fields");
        }
        String id = Types.idOf(member).replaceFirst("^_", "");
        boolean isInInfo = kind != Field.Kind.LABEL
                && (choosesInfo
                        ? member.get("-info").text().equals("true")
                        : !repeats && kind != Field.Kind.BYTES && inInfo++ < FIELDS_IN_INFO);
        int hexDigits = kind != Field.Kind.UNSIGNED || !isHex(member) ? 0 : member.has("value") ? 1 : (bits + 3) / 4;
        Field field = new Field(
                firstId + fields.size(),
                name,
                member.has("-label") ? Words.printable(member.get("-label").text()) : id,
                kind,
                bits,
                hexDigits,
                names,
                protocol,
                isInInfo ? id + "={}" : "");
        fields.add(field);
        byName.put(name, field);
        return field;
    }
}
