@import org.tracts.reports.*
@param String purpose
@param String command
<label class="command"><span>${purpose}, run this in <code>${Shell.workingFolder()}</code></span><span class="grow" data-text="${command}"><textarea readonly rows="1" spellcheck="false">${command}</textarea></span></label>
