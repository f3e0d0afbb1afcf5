package crapette;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Just enough JSON to read a request. What is wrong is thrown as IllegalArgumentException. */
record Json(Object value) {
    static Json parse(String text) {
        return new Json(new Parser(text).value());
    }

    static void require(boolean isSo, String otherwise) {
        if (!isSo) throw new IllegalArgumentException(otherwise);
    }

    /** A missing field reads as null. */
    Json get(String key) {
        return new Json(as(Map.class, "an object").get(key));
    }

    boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    String text() {
        return as(String.class, "a string");
    }

    double number() {
        return as(Double.class, "a number");
    }

    int whole() {
        require(number() >= 0 && number() <= Integer.MAX_VALUE, "a number is out of range");
        return (int) number();
    }

    <T> T orNull(Function<Json, T> read) {
        return value == null ? null : read.apply(this);
    }

    <T> List<T> list(Function<Json, T> read) {
        List<?> items = as(List.class, "a list");
        return items.stream().map(Json::new).map(read).toList();
    }

    <T> List<T> list(int size, Function<Json, T> read) {
        List<T> items = list(read);
        require(items.size() == size, "a list has the wrong length");
        return items;
    }

    private <T> T as(Class<T> type, String kind) {
        if (!type.isInstance(value)) throw new IllegalArgumentException("expected " + kind);
        return type.cast(value);
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Object value() {
            if (accept("\"")) return restOfText();
            if (accept("[")) return restOfList();
            if (accept("{")) return restOfObject();
            if (accept("null")) return null;
            if (accept("true")) return true;
            if (accept("false")) return false;
            int start = at;
            while (at < text.length() && "+-.0123456789eE".indexOf(text.charAt(at)) >= 0) at++;
            require(at > start, "expected a value");
            return Double.valueOf(text.substring(start, at));
        }

        private boolean accept(String mark) {
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) at++;
            if (!text.startsWith(mark, at)) return false;
            at += mark.length();
            return true;
        }

        private char next() {
            require(at < text.length(), "it ends too soon");
            return text.charAt(at++);
        }

        private List<Object> restOfList() {
            var items = new ArrayList<Object>();
            while (!accept("]")) {
                require(items.isEmpty() || accept(","), "expected a comma");
                items.add(value());
            }
            return items;
        }

        private Map<String, Object> restOfObject() {
            var fields = new HashMap<String, Object>();
            while (!accept("}")) {
                require(fields.isEmpty() || accept(","), "expected a comma");
                require(accept("\""), "expected a key");
                String key = restOfText();
                require(accept(":"), "expected a colon");
                fields.put(key, value());
            }
            return fields;
        }

        private String restOfText() {
            var read = new StringBuilder();
            for (char each = next(); each != '"'; each = next()) {
                read.append(each == '\\' ? restOfEscape() : each);
            }
            return read.toString();
        }

        private char restOfEscape() {
            char letter = next();
            if (letter == 'u') {
                return (char) Integer.parseInt("" + next() + next() + next() + next(), 16);
            }
            int control = "btnfr".indexOf(letter);
            return control < 0 ? letter : "\b\t\n\f\r".charAt(control);
        }
    }
}
