/** Where the time of many commands goes: their summary, heat map and time line, and what sets some apart. */
package org.rdmascope.browse.commands;
