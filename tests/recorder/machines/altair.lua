-- What 8K BASIC and BASIC-80 share: an Altair with the interpreter in RAM, and a terminal that is infinitely fast.
-- The 8080 makes no dummy reads, so a read of an instruction means that it runs.
local altair, paper = {}, {}
local XCHG = 0xeb

function altair.poke(address, bytes)
  for i = 1, #bytes do recorder.space:write_u8(address + i - 1, bytes:byte(i)) end
end

function altair.read_image(name)
  local file = assert(io.open("roms/al8800bt/" .. name, "rb"))
  local image = file:read("a")
  file:close()
  return image
end

-- The key script, as the characters that the terminal sends.
function altair.typed_keys()
  local typed = ""
  for _, press in ipairs(job.keys) do
    assert(#press.key == 1 or press.key == "enter", "no key for " .. press.key)
    typed = typed .. (press.key == "enter" and "\r" or press.key)
  end
  return typed
end

-- A tap for the terminal's port, which keeps what the program prints.
function altair.print(_, byte)
  local code = byte & 127
  if recorder.running() and code ~= 0 and code ~= 13 then paper[#paper + 1] = string.char(code) end
end

-- MAME charges 5 states for XCHG; the 8080 takes 4. `operands` are the addresses at which that byte is no instruction.
-- The image, which lies at `origin`, is searched in place of memory, since reading that would set off the taps.
function altair.correct_xchg(image, origin, first, last, operands)
  for address = first, last do
    if image:byte(address - origin + 1) == XCHG and not operands[address] then
      recorder.on_read(address, function() recorder.excess_cycles = recorder.excess_cycles + 1 end)
    end
  end
end

-- The baud rate generator is not needed and costs more than the CPU: put its next tick out of reach.
emu.item(manager.machine.devices[":brg"].items["0/m_localtime.seconds"]):write(0, 1000000)

function recorder.on_start() recorder.excess_cycles = 0 end
function recorder.paper() return table.concat(paper) end
function recorder.peek() return 0 end
recorder.has_no_keyboard = true

return altair
