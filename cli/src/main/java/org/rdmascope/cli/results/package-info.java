/** The commands that print results: the report, the tables and comparisons. */
package org.rdmascope.cli.results;
