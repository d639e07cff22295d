package org.rdmascope.cli.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.rdmascope.cli.terminal.Workers;
import org.rdmascope.model.Bus;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.NestedColumns;
import org.rdmascope.output.table.RowOrder;
import org.rdmascope.output.table.Table;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.text.Words;

/** Writes one table to one file as the engine completes its rows. */
final class ParquetTable<R> implements Closeable {
    /** A row group is held in memory until it is full, so this bounds the memory of a table. */
    private static final long ROW_GROUP_BYTES = 8 << 20;

    private static final int PAGE_BYTES = 128 << 10;
    private static final int BATCH = 1024;

    private final Path path;
    private final OutputFile file;
    private final ParquetWriter<R> writer;
    private final RowOrder<R> order;
    private final Workers<Integer> encoder;
    private List<R> batch = new ArrayList<>();
    private long rows;

    ParquetTable(Table<R> table, String capture, Path folder, Bus results, int threads) throws IOException {
        path = pathOf(table, folder);
        List<Column<R>> columns = new ArrayList<>();
        columns.add(Column.of("capture", "", ColumnType.TEXT, row -> capture));
        columns.addAll(NestedColumns.of(table.columns()));
        try {
            file = OutputFile.whole(path, OutputKind.TEXT_OR_TABLE);
            Builder<R> builder = new Builder<>(file.path(), new ParquetRows<>(table.name(), columns))
                    .withConf(new PlainParquetConfiguration())
                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    .withRowGroupSize(ROW_GROUP_BYTES)
                    .withPageSize(PAGE_BYTES)
                    .withDictionaryPageSize(PAGE_BYTES)
                    .withSizeStatisticsEnabled(false);
            for (Column<R> column : columns) {
                switch (column.type().kind()) {
                    case TIME, FRAME -> builder.withDictionaryEncoding(column.key(), false); // They never repeat.
                    case TEXT, WORD, HEX, HOST ->
                        builder.withStatisticsEnabled(column.key(), false); // Nobody asks for a range of them.
                    default -> {}
                }
            }
            writer = builder.build();
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
        encoder = new Workers<>(Math.min(1, threads - 1), written -> rows += written);
        order = new RowOrder<>(table, this::add);
        results.on(table.rowType(), order::add);
    }

    static Path pathOf(Table<?> table, Path folder) {
        return folder.resolve(table.name() + ".parquet");
    }

    private void add(R row) {
        batch.add(row);
        if (batch.size() == BATCH) {
            encoder.give(writing());
        }
    }

    /** Takes the batch, for whichever thread writes it. */
    private Supplier<Integer> writing() {
        List<R> taken = batch;
        batch = new ArrayList<>(taken.size());
        return () -> {
            try {
                for (R row : taken) {
                    writer.write(row);
                }
                return taken.size();
            } catch (IOException e) {
                throw new UncheckedIOException(FileErrors.cannotWrite(path, e));
            }
        };
    }

    /** Writes all that is left, under the file's temporary name. */
    void complete() throws IOException {
        order.drain();
        encoder.finishWith(writing());
        try {
            writer.close();
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
    }

    /** Gives the file its name, and returns a line for the user. */
    String publish() throws IOException {
        file.finish();
        return Words.printable(path.toString()) + ": " + Words.count(rows, "row");
    }

    @Override
    public void close() throws IOException {
        encoder.close();
        file.close();
    }

    private static final class Builder<R> extends ParquetWriter.Builder<R, Builder<R>> {
        private final WriteSupport<R> rows;

        Builder(Path file, WriteSupport<R> rows) {
            super(new LocalOutputFile(file));
            this.rows = rows;
        }

        @Override
        protected Builder<R> self() {
            return this;
        }

        @Override
        protected WriteSupport<R> getWriteSupport(ParquetConfiguration unused) {
            return rows;
        }

        @Override
        @SuppressWarnings("deprecation") // Still abstract.
        protected WriteSupport<R> getWriteSupport(Configuration unused) {
            return rows;
        }
    }
}
