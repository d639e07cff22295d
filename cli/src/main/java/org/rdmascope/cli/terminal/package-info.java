/** The standard streams, signals and exit statuses, which every command uses. */
package org.rdmascope.cli.terminal;
