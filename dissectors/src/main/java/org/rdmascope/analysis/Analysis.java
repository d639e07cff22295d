package org.rdmascope.analysis;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.rdmascope.analysis.commands.SharedState;
import org.rdmascope.analysis.hosts.Hosts;
import org.rdmascope.grammar.GrammarDecoding;
import org.rdmascope.grammar.Grammars;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Levels;
import org.rdmascope.model.OperationResult;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Datagram;
import org.rdmascope.transport.event.Operation;

/** What the analyses of all connections of one capture share. */
public final class Analysis {
    private final Context context;
    private final Hosts hosts;
    private final SharedState shared;
    private final List<Protocol> protocols;
    private final BitSet usualPorts = new BitSet();
    private final Map<Integer, String> forcedProtocols;
    private final Grammars grammars;

    // Looked up once, since each message or connection passes through some of them.
    final Bus.Channel<Requested> requests;
    final Bus.Channel<Operation> operations;
    final Bus.Channel<OperationResult> operationResults;
    final Bus.Channel<Levels.Moved> moved;
    final Bus.Channel<Levels.Reads> reads;
    final Bus.Channel<ChainResult> chains;
    final Bus.Channel<Command> commands;
    final Bus.Channel<CommandResult> commandResults;
    final Bus.Channel<CommandResult.Sketch> commandSketches;
    final Bus.Channel<Levels.Commands> openCommands;
    final Bus.Channel<Standing> lastStandings;
    final Bus.Channel<Closed> closings;
    final Bus.Channel<ConnectionResult> connectionResults;

    /** {@code forcedProtocols} are the names that the user chose, by port; port 0 stands for every connection. */
    public Analysis(
            Context context, List<Protocol> protocols, Map<Integer, String> forcedProtocols, Grammars grammars) {
        this.context = context;
        hosts = new Hosts(context.events());
        shared = new SharedState(context);
        this.protocols = protocols;
        protocols.forEach(protocol -> protocol.ports().forEach(usualPorts::set));
        this.forcedProtocols = forcedProtocols;
        this.grammars = grammars;
        if (!grammars.isEmpty()) {
            context.events()
                    .on(Datagram.class, datagram -> GrammarDecoding.multicast(datagram, grammars, context.notes()));
        }
        requests = context.events().channel(Requested.class);
        operations = context.events().channel(Operation.class);
        operationResults = context.results().channel(OperationResult.class);
        moved = context.results().channel(Levels.Moved.class);
        reads = context.results().channel(Levels.Reads.class);
        chains = context.results().channel(ChainResult.class);
        commands = context.events().channel(Command.class);
        commandSketches = context.results().channel(CommandResult.Sketch.class);
        commandResults = context.results().channel(CommandResult.class);
        openCommands = context.results().channel(Levels.Commands.class);
        lastStandings = context.events().channel(Standing.class);
        closings = context.events().channel(Closed.class);
        connectionResults = context.results().channel(ConnectionResult.class);
    }

    public ConnectionListener listenTo(Connection connection) {
        return new ConnectionAnalysis(connection, this);
    }

    public Context context() {
        return context;
    }

    public SharedState shared() {
        return shared;
    }

    public Hosts hosts() {
        return hosts;
    }

    public FrameNotes notes() {
        return context.notes();
    }

    public Budgets budgets() {
        return context.budgets();
    }

    public Grammars grammars() {
        return grammars;
    }

    public List<Protocol> protocols() {
        return protocols;
    }

    public boolean isUsualForAProtocol(int port) {
        return port >= 0 && usualPorts.get(port);
    }

    public Map<Integer, String> forcedProtocols() {
        return forcedProtocols;
    }
}
