/** Chooses the upper protocol, and joins its commands to their operations and keys. */
package org.rdmascope.analysis.commands;
