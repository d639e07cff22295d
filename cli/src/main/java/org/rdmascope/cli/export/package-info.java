/** The commands that turn a capture into files for others: tables for a database, and a copy that is safe to share. */
package org.rdmascope.cli.export;
