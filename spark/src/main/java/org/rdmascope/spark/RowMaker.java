package org.rdmascope.spark;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;

/** Turns a capture into one kind of row. */
interface RowMaker {
    /** The first column of every schema. */
    String CAPTURE = "capture";

    /** One reading of one capture. */
    interface Pass {
        /** The capture's name. */
        String capture();

        /** Runs the engine to the end of the capture, or to its damage. */
        void run(Engine engine) throws IOException;

        void emit(InternalRow row);
    }

    StructType schema();

    /** Works out only what is {@code wanted}: the part of the schema that the query uses. */
    void make(StructType wanted, Options options, Pass pass) throws IOException;
}
