<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="144" tileheight="192" tilecount="7" columns="7" objectalignment="bottom">
 <image source="scenery.png" width="1008" height="192"/>
 <tile id="6">
  <properties>
   <property name="glow" type="color" value="#ffffd296"/>
  </properties>
 </tile>
</tileset>
