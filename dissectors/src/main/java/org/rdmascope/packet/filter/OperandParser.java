package org.rdmascope.packet.filter;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** The grammar of values: fields, constants, slices, functions and arithmetic. */
final class OperandParser {
    /** From the loosest to the tightest. */
    private static final List<String> LEVELS = List.of("&", "+-", "*/%");

    private final Tokens tokens;
    private final FieldSource source;
    private final List<FieldSource.Reader> readers = new ArrayList<>();

    OperandParser(Tokens tokens, FieldSource source) {
        this.source = source;
        this.tokens = tokens;
    }

    /** One for each name so far, in order. */
    List<FieldSource.Reader> readers() {
        return readers;
    }

    /** Reads a constant as the type of {@code subject}. */
    Values constant(Token token, Operand subject) throws FilterException {
        return Constants.read(token, subject.kind(), subject.field(), subject.notation(), source);
    }

    static boolean isOperator(Token token) {
        return isOperator(token, "&+-*/%") || token.kind() == Token.Kind.SLICE;
    }

    private static boolean isOperator(Token token, String operators) {
        return token.is("bitwise_and")
                ? operators.contains("&")
                : token.text().length() == 1 && operators.contains(token.text()) && token.is(token.text());
    }

    Operand parse() throws FilterException {
        return level(0);
    }

    private Operand level(int level) throws FilterException {
        if (level == LEVELS.size()) {
            return sliced();
        }
        Operand left = level(level + 1);
        int chained = 0;
        for (; isOperator(tokens.peek(), LEVELS.get(level)); chained++) {
            tokens.descend();
            Token operator = tokens.take();
            left = arithmetic(left, operator, level(level + 1));
        }
        tokens.ascend(chained);
        return left;
    }

    private Operand arithmetic(Operand left, Token token, Operand right) throws FilterException {
        char operator = token.is("bitwise_and") ? '&' : token.text().charAt(0);
        Field.Kind kind = !(left instanceof Operand.Untyped)
                ? left.kind()
                : right instanceof Operand.Untyped ? Field.Kind.UNSIGNED : right.kind();
        if (kind == Field.Kind.LABEL || (kind.isBytes() && operator != '&')) {
            throw token.error(token.text() + " needs numbers");
        }
        if (kind == Field.Kind.REAL || (!(right instanceof Operand.Untyped) && right.kind() == Field.Kind.REAL)) {
            throw token.error(token.text() + " needs whole numbers");
        }
        boolean scales = kind != Field.Kind.SIGNED && Relation.isSigned(kind) && (operator == '*' || operator == '/');
        Field.Kind constantKind = scales || kind == Field.Kind.FLAG
                ? Field.Kind.UNSIGNED
                : kind == Field.Kind.TIME ? Field.Kind.DURATION : kind;
        FieldSource.Notation notation =
                scales ? FieldSource.Notation.USUAL : (left instanceof Operand.Untyped ? right : left).notation();
        Operand typedLeft = typed(left, constantKind, notation);
        Operand typedRight = typed(right, constantKind, notation);
        if (typedLeft.kind().isBytes() != typedRight.kind().isBytes()) {
            throw token.error("the two sides of " + token.text() + " are of different types");
        }
        return scales && left instanceof Operand.Untyped && operator == '*'
                ? new Arithmetic(typedRight, operator, typedLeft)
                : new Arithmetic(typedLeft, operator, typedRight);
    }

    private Operand typed(Operand operand, Field.Kind kind, FieldSource.Notation notation) throws FilterException {
        return operand instanceof Operand.Untyped constant
                ? new Operand.Constant(kind, Constants.read(constant.token(), kind, null, notation, source))
                : operand;
    }

    private Operand sliced() throws FilterException {
        Operand operand = primary();
        return tokens.peek().kind() == Token.Kind.SLICE ? new Slice(known(operand), tokens.take()) : operand;
    }

    private Operand primary() throws FilterException {
        Token token = tokens.peek();
        if (token.is("(") || token.is("{")) {
            tokens.take();
            return enclosed(token.is("(") ? ")" : "}");
        }
        if (token.kind() != Token.Kind.WORD && token.kind() != Token.Kind.STRING) {
            throw tokens.unexpected("a field or a value");
        }
        tokens.take();
        if (token.kind() == Token.Kind.WORD && tokens.accept("(")) {
            return new Call(function(token), known(enclosed(")")), token);
        }
        FieldSource.Reader reader = token.kind() == Token.Kind.WORD ? source.find(token.text()) : null;
        if (reader == null) {
            return new Operand.Untyped(token);
        }
        readers.add(reader);
        return new Operand.OfField(reader);
    }

    private Operand enclosed(String close) throws FilterException {
        tokens.descend();
        Operand inner = parse();
        tokens.expect(close);
        tokens.ascend(1);
        return inner;
    }

    private static Call.Name function(Token token) throws FilterException {
        for (Call.Name name : Call.Name.values()) {
            if (token.is(name.name())) {
                return name;
            }
        }
        throw token.error(
                "\"" + token.text() + "\" is not a function; there are len, count, upper, lower, string and vals");
    }

    /** Refuses a constant where only a field makes sense: it is most likely a mistyped name. */
    Operand known(Operand operand) throws FilterException {
        if (operand instanceof Operand.Untyped constant) {
            Token token = constant.token();
            throw new FilterException(source.unknown(token.unicode()), token.start(), token.end());
        }
        return operand;
    }
}
