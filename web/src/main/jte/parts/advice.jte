<%-- A fix as the queries write it: a sentence, then one command on each line. --%>
@param String fix
<p>${fix.lines().findFirst().orElse("")}</p>
@template.parts.copyable(fix.lines().skip(1).toList())
