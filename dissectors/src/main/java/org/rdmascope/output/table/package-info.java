/** The tables, their columns, and their formats. */
package org.rdmascope.output.table;
