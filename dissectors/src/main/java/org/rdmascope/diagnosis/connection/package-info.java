/** Checks that judge one connection by itself. */
package org.rdmascope.diagnosis.connection;
