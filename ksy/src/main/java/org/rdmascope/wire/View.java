package org.rdmascope.wire;

/** A header read in place, a field at a time. The build generates the getters from its grammar, in {@code Views}. */
public abstract class View {
    private final Header<?> header;
    protected byte[] bytes = new byte[0];
    protected int offset;

    protected View(Header<?> header) {
        this.header = header;
    }

    public final Header<?> header() {
        return header;
    }

    /** Points the view at a header's first byte. The caller has checked that all of it is there. */
    public final void at(byte[] array, int start) {
        if (bytes != array) { // Storing a reference costs a write barrier; comparing it does not.
            bytes = array;
        }
        offset = start;
    }
}
