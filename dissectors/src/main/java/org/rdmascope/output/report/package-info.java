/** The report, for a terminal and as a page. */
package org.rdmascope.output.report;
