package org.rdmascope.cli.packets;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.packets.print.ColumnPrinter;
import org.rdmascope.cli.packets.print.FieldLayout;
import org.rdmascope.cli.packets.print.FieldsPrinter;
import org.rdmascope.cli.packets.print.HexPrinter;
import org.rdmascope.cli.packets.print.JsonPrinter;
import org.rdmascope.cli.packets.print.LinePrinter;
import org.rdmascope.cli.packets.print.ListColumn;
import org.rdmascope.cli.packets.print.PacketPrinter;
import org.rdmascope.cli.packets.print.PdmlPrinter;
import org.rdmascope.cli.packets.print.TimeColumn;
import org.rdmascope.cli.packets.print.TreePrinter;
import org.rdmascope.cli.packets.print.Unfolding;
import org.rdmascope.cli.packets.statistics.Statistic;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.Field;
import picocli.CommandLine.Option;

/** The flags that say what is printed of each packet, and which statistics follow. */
final class PrintFlags {
    @Option(names = "-V", description = "Show every field of each packet.")
    boolean details;

    @Option(names = "-O", paramLabel = "PROTOCOLS", description = "Like -V, for these protocols only.")
    @Nullable
    String detailsOf;

    @Option(names = "-x", description = "Show each packet's bytes.")
    boolean hex;

    @Option(
            names = {"-P", "--print"},
            description = "Show the one-line list also with -w, -V or -x.")
    boolean alwaysList;

    @Option(
            names = {"-q", "-Q"},
            description = "Show no packets, only statistics.")
    boolean quiet;

    @Option(names = "-T", paramLabel = "FORMAT", description = "fields, json, ek, pdml, psml, tabs or text.")
    String format = "text";

    @Option(
            names = "-j",
            paramLabel = "NAMES",
            description = "In -T json, ek or pdml, unfold only these protocols and fields.")
    List<String> unfolded = new ArrayList<>();

    @Option(names = "-J", paramLabel = "NAMES", description = "Like -j, with all that is below them.")
    List<String> whollyUnfolded = new ArrayList<>();

    /** That of {@code -o gui.column.format}. */
    @Nullable
    String columnFormat;

    @Option(
            names = "-e",
            paramLabel = "FIELD",
            completionCandidates = FieldCandidates.class,
            description = "A field for -T fields, json or ek.")
    List<String> fieldNames = new ArrayList<>();

    @Option(
            names = "-E",
            paramLabel = "OPTION",
            description = "header=y, separator=C, aggregator=C, occurrence=f|l|a, quote=d|s|n, bom=y, booleans=words.")
    List<String> layout = new ArrayList<>();

    @Option(
            names = "-t",
            paramLabel = "STYLE",
            description = "Times: r (from the first packet), d, dd, e, a, ad, u or ud.")
    String timeStyle = "r";

    @Option(
            names = "-z",
            paramLabel = "STATISTIC",
            description =
                    "io,phs or io,stat,SECONDS or conv,TYPE or endpoints,TYPE or expert or rpc,programs or rpc,srt,PROGRAM,VERSION or scsi,srt,0 or smb2,srt.")
    List<String> statistics = new ArrayList<>();

    boolean wantsStatistics() {
        return !statistics.isEmpty();
    }

    /** In tshark's order, which is the reverse of the command line's. */
    List<PacketPrinter> statisticPrinters(GrammarFields own) throws IOException {
        List<PacketPrinter> all = new ArrayList<>();
        for (String request : statistics) {
            all.add(0, Statistic.of(request, own));
        }
        return all;
    }

    /** @param saving whether packets are written to a file, which turns the one-line list off */
    List<PacketPrinter> printers(Console console, boolean saving, GrammarFields own) throws IOException {
        FieldLayout fieldLayout = new FieldLayout(layout);
        Unfolding unfolding = Unfolding.of(unfolded, whollyUnfolded, format);
        if (!fieldNames.isEmpty() && List.of("text", "tabs", "pdml", "psml").contains(format)) {
            throw new UsageException("-e needs -T fields, -T json or -T ek");
        }
        List<PacketPrinter> printers = switch (format) {
            case "fields" -> List.of(new FieldsPrinter(fieldNames, fields(own), fieldLayout));
            case "json", "ek" -> List.of(new JsonPrinter(format.equals("ek"), fieldNames, fields(own), unfolding));
            case "pdml" -> List.of(new PdmlPrinter(unfolding));
            case "psml" -> List.of(new ColumnPrinter(columns(own), format));
            case "text", "tabs" -> textPrinters(console, saving, own);
            default ->
                throw new UsageException(
                        "-T " + format + " is not supported; there are fields, json, ek, pdml, psml, tabs and text");
        };
        if (format.equals("fields") && fieldNames.isEmpty()) {
            throw new UsageException("-T fields needs at least one -e");
        }
        return printers;
    }

    private List<PacketPrinter> textPrinters(Console console, boolean saving, GrammarFields own) throws IOException {
        TimeColumn time = new TimeColumn(timeStyle);
        boolean tree = details || detailsOf != null;
        boolean list = alwaysList || !(quiet || tree || hex || saving);
        List<PacketPrinter> printers = new ArrayList<>();
        if (list && columnFormat != null) {
            printers.add(new ColumnPrinter(columns(own), format));
        } else if (list) {
            printers.add(new LinePrinter(
                    time, console.isTerminal() && System.getenv("NO_COLOR") == null, format.equals("tabs")));
        }
        if (tree) {
            Set<String> protocols = new HashSet<>();
            for (String name : detailsOf == null ? new String[0] : detailsOf.split(",", -1)) {
                protocols.add(ListColumn.field(name.strip(), own).protocol());
            }
            printers.add(new TreePrinter(protocols));
        }
        if (hex) {
            printers.add(new HexPrinter(list && !tree));
        }
        return printers;
    }

    private List<Field> fields(GrammarFields own) {
        List<Field> fields = new ArrayList<>();
        for (String name : fieldNames) {
            fields.add(field(name, own));
        }
        return fields;
    }

    private List<ListColumn> columns(GrammarFields own) {
        return ListColumn.parse(columnFormat == null ? ListColumn.USUAL : columnFormat, timeStyle, own);
    }

    /** A column that shows one field can be named by its title. */
    private Field field(String name, GrammarFields own) {
        for (ListColumn column : columnFormat == null ? List.<ListColumn>of() : columns(own)) {
            if (name.equals("_ws.col." + column.title()) && column.fields().size() == 1) {
                return column.fields().get(0);
            }
        }
        return ListColumn.field(name, own);
    }
}
