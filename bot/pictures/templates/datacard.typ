#import "model.typ": *

#picture(banner(identity(sheet, 8.4em)), {
  profile(sheet.stats)
  reserves(sheet.reserves)
  for part in sheet.sections { section(part, most: 12) }
  experience(sheet.progress)
})
