/** The data source {@code rdmascope}. Each capture is one task, which runs the same engine as the command line. */
package org.rdmascope.spark;
