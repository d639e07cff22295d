package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.output.stats.ResponseTimes;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** {@code -z rpc,srt}, {@code scsi,srt} and {@code smb2,srt}. */
final class ResponseTimeStatistic extends Statistic {
    private static final long NFS = 100_003;

    private final String title;
    private final String column;
    private final Field key;
    private final ResponseTimes times;

    /** @param key the field whose values are the rows */
    private ResponseTimeStatistic(
            String title, String column, Field key, ResponseTimes times, String filter, GrammarFields own)
            throws IOException {
        super(filter, AnalysisLevel.TRACKING, own);
        this.title = title;
        this.column = column;
        this.key = key;
        this.times = times;
    }

    static Statistic smb2(String filter, GrammarFields own) throws IOException {
        return new ResponseTimeStatistic(
                "SMB2", "Commands", FieldNames.get("smb2.cmd"), ResponseTimes.smb2(), filter, own);
    }

    static Statistic scsi(String arguments, GrammarFields own) throws IOException {
        String[] parts = arguments.split(",", 2);
        if (!parts[0].equals("0")) {
            throw new UsageException("write -z scsi,srt,0[,FILTER]; only command set 0, for disks, is decoded");
        }
        return new ResponseTimeStatistic(
                "SCSI",
                "Procedure",
                FieldNames.get("scsi_sbc.opcode"),
                ResponseTimes.scsi(),
                parts.length > 1 ? parts[1] : "",
                own);
    }

    static Statistic rpc(String arguments, GrammarFields own) throws IOException {
        String[] parts = arguments.split(",", 3);
        if (parts.length < 2 || !parts[0].matches("\\d{1,10}") || !parts[1].matches("\\d{1,10}")) {
            throw new UsageException("write -z rpc,srt,PROGRAM,VERSION[,FILTER], as in rpc,srt,100003,4 for NFSv4");
        }
        long program = Long.parseLong(parts[0]);
        long version = Long.parseLong(parts[1]);
        Field named = program == NFS ? FieldNames.find("nfs.procedure_v" + version) : null;
        return new ResponseTimeStatistic(
                "RPC",
                "Procedure",
                named != null ? named : Fields.RPC_PROCEDURE,
                ResponseTimes.rpc(program, version),
                parts.length > 2 ? parts[2] : "",
                own);
    }

    @Override
    void add(DissectedFrame packet) {
        times.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        out.append("\n" + "=".repeat(67) + "\n" + title + " SRT Statistics:\nFilter: " + key.name() + "\n");
        out.append(
                String.format(Locale.ROOT, "Index  %-22s Calls    Min SRT    Max SRT    Avg SRT    Sum SRT\n", column));
        times.rows()
                .forEach((index, row) -> out.append(String.format(
                        Locale.ROOT,
                        "%5d  %-22s %6d %s %s\n",
                        index,
                        key.names().of(index),
                        row.getCount(),
                        spread(row),
                        seconds(row.getSum()))));
        out.append("=".repeat(66) + "\n");
    }

    /** The least, the most and the mean. */
    static String spread(LongSummaryStatistics row) {
        return seconds(row.getMin()) + " " + seconds(row.getMax()) + " " + seconds(row.getSum() / row.getCount());
    }

    private static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%10.6f", BigDecimal.valueOf(nanos, 9));
    }
}
