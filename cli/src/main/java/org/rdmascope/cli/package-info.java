/** The entry point of the command line, and its list of commands. */
package org.rdmascope.cli;
