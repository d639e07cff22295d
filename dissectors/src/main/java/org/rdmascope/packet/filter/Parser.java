package org.rdmascope.packet.filter;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** The grammar of conditions. {@code not} binds tightest, then {@code and}, {@code xor} and {@code or}. */
final class Parser {
    private static final int MAX_REGEX_STEPS = 100_000;

    /** @param every whether all occurrences must pass, unless the filter says {@code any} */
    private record Comparison(String symbol, List<String> words, Relation relation, boolean every) {}

    private static final List<Comparison> COMPARISONS = List.of(
            new Comparison("==", List.of("eq", "any_eq"), Relation.EQUAL, false),
            new Comparison("!=", List.of("ne", "all_ne"), Relation.UNEQUAL, true),
            new Comparison("===", List.of("all_eq"), Relation.EQUAL, true),
            new Comparison("!==", List.of("any_ne"), Relation.UNEQUAL, false),
            new Comparison("<", List.of("lt"), Relation.LESS, false),
            new Comparison("<=", List.of("le"), Relation.AT_MOST, false),
            new Comparison(">", List.of("gt"), Relation.GREATER, false),
            new Comparison(">=", List.of("ge"), Relation.AT_LEAST, false),
            new Comparison("contains", List.of(), Relation.CONTAINS, false));

    private final Tokens tokens;
    private final OperandParser operands;
    private final IdentityHashMap<Condition, List<FieldSource.Reader>> tests = new IdentityHashMap<>();
    private final Set<String> sought = new LinkedHashSet<>();

    Parser(Tokens tokens, OperandParser operands) {
        this.tokens = tokens;
        this.operands = operands;
    }

    /** Each single test so far, with the fields that it reads. */
    IdentityHashMap<Condition, List<FieldSource.Reader>> tests() {
        return tests;
    }

    /** The constants so far that something is to equal. */
    Set<String> sought() {
        return sought;
    }

    Condition parse() throws FilterException {
        Condition condition = or();
        if (tokens.peek().kind() != Token.Kind.END) {
            throw tokens.peek().is(")")
                    ? tokens.peek().error("this ) was never opened")
                    : tokens.unexpected("an operator");
        }
        return condition;
    }

    private Condition or() throws FilterException {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(xor());
        } while (tokens.accept("or", "||"));
        return parts.size() == 1 ? parts.get(0) : new Condition.Any(parts);
    }

    private Condition xor() throws FilterException {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(and());
        } while (tokens.accept("xor", "^^"));
        return parts.size() == 1 ? parts.get(0) : new Condition.Odd(parts);
    }

    private Condition and() throws FilterException {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(unary());
        } while (tokens.accept("and", "&&"));
        return parts.size() == 1 ? parts.get(0) : new Condition.All(parts);
    }

    private Condition unary() throws FilterException {
        tokens.descend();
        Condition condition;
        if (tokens.accept("not", "!")) {
            condition = new Condition.Not(unary());
        } else if (tokens.peek().is("(") && !continuesValue(tokens.afterGroup())) {
            tokens.take();
            condition = or();
            tokens.expect(")");
        } else {
            int before = operands.readers().size();
            condition = test();
            tests.put(
                    condition,
                    List.copyOf(operands.readers()
                            .subList(before, operands.readers().size())));
        }
        tokens.ascend(1);
        return condition;
    }

    private static boolean continuesValue(Token token) {
        return comparison(token) != null
                || OperandParser.isOperator(token)
                || token.is("in")
                || token.is("not")
                || token.is("matches")
                || token.is("~");
    }

    private static @Nullable Comparison comparison(Token token) {
        for (Comparison comparison : COMPARISONS) {
            if (token.is(comparison.symbol)
                    || (token.kind() == Token.Kind.WORD && comparison.words.contains(token.text()))) {
                return comparison;
            }
        }
        return null;
    }

    private Condition test() throws FilterException {
        boolean all = tokens.accept("all");
        boolean any = !all && tokens.accept("any");
        Operand left = operands.parse();
        Token operator = tokens.peek();
        Comparison comparison = comparison(operator);
        if (comparison != null) {
            tokens.take();
            return chain(left, operator, comparison, all || (comparison.every && !any));
        }
        operands.known(left);
        if (tokens.accept("matches", "~")) {
            Operand text = textual(left, operator);
            return new Condition.Occurrences(text, all, new ValueTest.Matches(regex(), text.kind() == Field.Kind.TEXT));
        }
        if (tokens.accept("in")) {
            return new Condition.Occurrences(left, all, new ValueTest.Member(set(left)));
        }
        if (tokens.accept("not")) {
            tokens.expect("in");
            return new Condition.Not(new Condition.Occurrences(left, any, new ValueTest.Member(set(left))));
        }
        if (left instanceof Arithmetic arithmetic) {
            if (!arithmetic.isMask()) {
                throw tokens.unexpected("a comparison");
            }
            return new Condition.Occurrences(left, all, new ValueTest.NotZero(left.kind()));
        }
        return new Condition.Exists(left);
    }

    /** One comparison, or two that share their middle, as in {@code 10 < frame.number <= 20}. */
    private Condition chain(Operand left, Token operator, Comparison comparison, boolean every) throws FilterException {
        Operand middle = operands.parse();
        Condition first = compare(left, operator, comparison.relation, every, middle);
        Comparison next = comparison(tokens.peek());
        if (next == null) {
            return first;
        }
        Token second = tokens.take();
        return new Condition.All(List.of(first, compare(middle, second, next.relation, next.every, operands.parse())));
    }

    private Condition compare(Operand left, Token operator, Relation relation, boolean every, Operand right)
            throws FilterException {
        if (left instanceof Operand.Untyped && !(right instanceof Operand.Untyped) && relation != Relation.CONTAINS) {
            return compare(right, operator, relation.mirrored(), every, left);
        }
        Operand subject =
                relation == Relation.CONTAINS ? textual(operands.known(left), operator) : operands.known(left);
        Token constant = right instanceof Operand.Untyped untyped ? untyped.token() : asWord(subject, right, operator);
        if (constant != null && right instanceof Operand.OfField word) {
            operands.readers().remove(word.reader());
        }
        if (constant != null) {
            if (relation == Relation.EQUAL || relation == Relation.UNEQUAL) {
                Vocabulary.requireWord(subject, constant);
            } else if (relation != Relation.CONTAINS) {
                Vocabulary.refuseOrder(subject, operator);
            }
            if (relation == Relation.EQUAL) {
                sought.add(constant.unicode());
            }
            Values ends = operands.constant(constant, subject);
            return new Condition.Occurrences(
                    subject, every, new ValueTest.Compared(relation, new ValueTest.Interval(subject.kind(), ends)));
        }
        if (family(subject.kind()) != family(right.kind()) || subject.kind() == Field.Kind.LABEL) {
            throw operator.error("the two sides of " + operator.text() + " are of different types");
        }
        // The left side says how they are compared.
        return right.kind() == Field.Kind.SIGNED && subject.kind() != Field.Kind.SIGNED
                ? new Condition.Pairs(right, relation.mirrored(), every, subject)
                : new Condition.Pairs(subject, relation, every, right);
    }

    /** In {@code ip.proto == udp} the right side is the name of a value, although a protocol, or a key, has it too. */
    private static @Nullable Token asWord(Operand subject, Operand right, Token place) {
        Field field = right.field();
        return field != null
                        && (field.kind() == Field.Kind.PROTOCOL
                                ? subject.kind() == Field.Kind.TEXT || Call.hasNames(subject)
                                : subject.kind() == Field.Kind.TEXT
                                        && !field.kind().isBytes()
                                        && !field.name().contains("."))
                ? new Token(Token.Kind.WORD, field.name(), place.start(), place.end())
                : null;
    }

    private static Field.Kind family(Field.Kind kind) {
        return switch (kind) {
            case FLAG, FRAME, SIGNED -> Field.Kind.UNSIGNED;
            case PROTOCOL, TEXT -> Field.Kind.BYTES;
            default -> kind;
        };
    }

    /** An enumerated field is searched by the names of its values. */
    private static Operand textual(Operand operand, Token operator) throws FilterException {
        if (Call.hasNames(operand)) {
            return new Call(Call.Name.VALS, operand, operator);
        }
        if (family(operand.kind()) != Field.Kind.BYTES) {
            throw operator.error(operator.text() + " needs text, bytes or a protocol on its left");
        }
        return operand;
    }

    private Pattern regex() throws FilterException {
        if (tokens.peek().kind() != Token.Kind.STRING) {
            throw tokens.unexpected("a regular expression in quotes");
        }
        Token token = tokens.take();
        if (RegexSize.steps(token.text()) > MAX_REGEX_STEPS) {
            throw token.error("this regular expression repeats too much");
        }
        if (!RegexCase.isFoldable(token.unicode())) {
            throw token.error("a regular expression cannot hold U+1C80 to U+1C88, or a range over them");
        }
        try {
            return Pattern.compile(token.unicode(), Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw token.error("bad regular expression: " + e.getDescription());
        } catch (StackOverflowError e) {
            throw token.error("this regular expression is nested too deeply");
        }
    }

    private List<ValueTest.Interval> set(Operand subject) throws FilterException {
        tokens.expect("{");
        List<ValueTest.Interval> members = new ArrayList<>();
        do {
            Values ends = member(subject);
            Token dots = tokens.peek();
            if (tokens.accept("..")) {
                Vocabulary.refuseOrder(subject, dots);
                Values last = member(subject);
                int index = last.count() - 1;
                ends = subject.kind().isBytes()
                        ? ends.add(last.array(index), last.offset(index), last.length(index))
                        : ends.add(last.number(index));
            }
            members.add(new ValueTest.Interval(subject.kind(), ends));
        } while (tokens.accept(",") || isConstant(tokens.peek()));
        tokens.expect("}");
        return members;
    }

    private static boolean isConstant(Token token) {
        return token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.STRING;
    }

    private Values member(Operand subject) throws FilterException {
        if (!isConstant(tokens.peek())) {
            throw tokens.unexpected("a value");
        }
        Token constant = tokens.take();
        Vocabulary.requireWord(subject, constant);
        sought.add(constant.unicode());
        return operands.constant(constant, subject);
    }
}
