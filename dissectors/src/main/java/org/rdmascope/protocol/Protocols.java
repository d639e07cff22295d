package org.rdmascope.protocol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.protocol.cluster.LustreProtocol;
import org.rdmascope.protocol.cluster.RdsProtocol;
import org.rdmascope.protocol.iser.IserProtocol;
import org.rdmascope.protocol.nvme.NvmeProtocol;
import org.rdmascope.protocol.rpc.RpcProtocol;
import org.rdmascope.protocol.smb.SmbDirectProtocol;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.srp.SrpProtocol;
import org.rdmascope.protocol.tcp.PlainFlows;
import org.rdmascope.transport.Context;

/** The upper protocols, in the order in which they are asked: those with a magic number first. */
public final class Protocols {
    public static final List<Protocol> ALL = List.of(
            new LustreProtocol(),
            new RpcProtocol(),
            new IserProtocol(),
            new SmbDirectProtocol(),
            new RdsProtocol(),
            new NvmeProtocol(),
            new SrpProtocol());

    private Protocols() {}

    /** Has those that run on plain TCP named, each as a {@link org.rdmascope.protocol.spi.PlainFlow} among the events. */
    public static void watchPlainTcp(Context context) {
        context.events().on(TcpSegment.class, new PlainFlows(context)::accept);
    }

    /** The titles of those whose commands are followed, by their names. */
    public static Map<String, String> titles() {
        Map<String, String> titles = new LinkedHashMap<>();
        ALL.stream()
                .filter(Protocol::followsCommands)
                .forEach(protocol -> titles.put(protocol.name(), protocol.title()));
        return titles;
    }
}
