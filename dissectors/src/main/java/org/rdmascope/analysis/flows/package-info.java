/** Each direction of a connection as traffic: its rate, its messages, and the marks and pauses that it met. */
package org.rdmascope.analysis.flows;
