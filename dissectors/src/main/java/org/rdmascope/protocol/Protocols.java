package org.rdmascope.protocol;

import java.util.List;
import org.rdmascope.protocol.iser.IserProtocol;
import org.rdmascope.upper.Protocol;

/** The upper protocols, in the order in which they are asked. */
public final class Protocols {
    public static final List<Protocol> ALL = List.of(new IserProtocol());

    private Protocols() {}
}
